#include <glib/gi18n.h>

#include "app/application.h"
#include "base/files.h"
#include "platform/platform.h"

int main(int argc, char **argv)
{
    g_autofree char *translations = ns_path_get_installed(NS_LOCALE_DIR);
    ns_os_set_locale(GETTEXT_PACKAGE, translations);
    gtk_disable_setlocale();
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    g_autoptr(AdwApplication) application = ns_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
