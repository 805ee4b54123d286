/* Draws the bake's ratios as bars. */
#include "base/escape.h"
#include "base/files.h"
#include "report.h"

enum {
    WIDTH = 720,
    LABEL_WIDTH = 190,
    LONGEST_BAR = 470,
    LEGEND_HEIGHT = 44,
    ROW_HEIGHT = 36,
    BAR_HEIGHT = 13,
};

static const char *const colours[] = {"#0072b2", "#e69f00"};

static double ratio_of(const BenchRow *row, int bar)
{
    double ms = bar == 0 ? row->navsmith.ms : bench_slope_or_step_ms(&row->drag);
    return ms > 0 ? row->recast.ms / ms : 0;
}

static void add_bar(GString *svg, int x, int y, int length, int bar, const char *label)
{
    g_string_append_printf(svg,
                           "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>"
                           "<text x=\"%d\" y=\"%d\">%s</text>\n",
                           x, y, length, BAR_HEIGHT, colours[bar], x + length + 6, y + BAR_HEIGHT - 2, label);
}

gboolean bench_write_chart(const BenchRow *rows, guint count, const char *path, GError **error)
{
    double most = 1;
    for (guint i = 0; i < count; i++)
        most = fmax(most, fmax(ratio_of(&rows[i], 0), ratio_of(&rows[i], 1)));
    int height = LEGEND_HEIGHT + (int)count * ROW_HEIGHT + 20,
        recast = LABEL_WIDTH + (int)(LONGEST_BAR / most);
    GString *svg = g_string_new(NULL);
    g_string_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" "
        "font-size=\"12\">\n<title>Speed as a multiple of Recast's full bake</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
        WIDTH, height);
    add_bar(svg, LABEL_WIDTH, 14, BAR_HEIGHT, 0, "Full bake");
    add_bar(svg, LABEL_WIDTH + 110, 14, BAR_HEIGHT, 1, "Slope or step slider moved");
    for (guint i = 0; i < count; i++) {
        int y = LEGEND_HEIGHT + (int)i * ROW_HEIGHT;
        g_autofree char *name = ns_escape_xml(rows[i].name);
        g_string_append_printf(svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n",
                               LABEL_WIDTH - 8, y + BAR_HEIGHT + 4, name);
        for (int bar = 0; bar < 2; bar++) {
            double ratio = ratio_of(&rows[i], bar);
            g_autofree char *label = g_strdup_printf("%.1f×", ratio);
            if (ratio > 0)
                add_bar(svg, LABEL_WIDTH, y + bar * (BAR_HEIGHT + 1), (int)(LONGEST_BAR * ratio / most), bar,
                        label);
        }
    }
    g_string_append_printf(svg,
                           "<path d=\"M%d %dV%d\" stroke=\"black\" stroke-dasharray=\"3\"/>"
                           "<text x=\"%d\" y=\"%d\">Recast's full bake</text>\n</svg>\n",
                           recast, LEGEND_HEIGHT - 6, height - 8, recast + 6, height - 8);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(svg);
    return ns_file_replace(path, bytes, error);
}
