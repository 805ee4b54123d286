#ifndef NS_APP_APPLICATION_H
#define NS_APP_APPLICATION_H

#include <adwaita.h>

G_BEGIN_DECLS

AdwApplication *ns_application_new(void);

G_END_DECLS

#endif
