/* A keyboard layout for wine: US or, with -DRUSSIAN, Russian. GTK reads the characters of keys from the
 * layout's DLL. Windows has one for each layout and wine has none, so there no letter would be a shortcut.
 * Only the tables that GTK reads are here. */
#include <windows.h>

enum {
    SHIFT = 1,
    CONTROL = 2,
    ALT = 4,
    FOLLOWS_CAPS_LOCK = 1
};

typedef struct Modifiers {
    const BYTE (*keys)[2]; /* a virtual key and its bit */
    WORD most_bits;
    BYTE levels[8]; /* by the bits of the modifiers that are held */
} Modifiers;

typedef struct Key {
    BYTE virtual_key, attributes;
    WCHAR characters[2];
} Key;

typedef struct KeyTable {
    const Key *keys;
    BYTE level_count, key_size;
} KeyTable;

typedef struct Layout {
    const Modifiers *modifiers;
    const KeyTable *tables;
    const void *unused[11];
} Layout;

static const BYTE OTHER_KEYS[] = {VK_OEM_3, VK_OEM_MINUS, VK_OEM_PLUS,  VK_OEM_4,      VK_OEM_6, VK_OEM_5,
                                  VK_OEM_1, VK_OEM_7,     VK_OEM_COMMA, VK_OEM_PERIOD, VK_OEM_2, VK_SPACE};
static const char NAMED_KEYS[] = "QWERTYUIOPASDFGHJKLZXCVBNM1234567890";
#ifdef RUSSIAN
static const WCHAR PLAIN[] = L"йцукенгшщзфывапролдячсмить1234567890ё-=хъ\\жэбю. ";
static const WCHAR SHIFTED[] = L"ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ!\"№;%:?*()Ё_+ХЪ/ЖЭБЮ, ";
#else
static const WCHAR PLAIN[] = L"qwertyuiopasdfghjklzxcvbnm1234567890`-=[]\\;',./ ";
static const WCHAR SHIFTED[] = L"QWERTYUIOPASDFGHJKLZXCVBNM!@#$%^&*()~_+{}|:\"<>? ";
#endif

__declspec(dllexport) const Layout *KbdLayerDescriptor(void);

const Layout *KbdLayerDescriptor(void)
{
    static const BYTE MODIFIER_KEYS[][2] = {{VK_SHIFT, SHIFT}, {VK_CONTROL, CONTROL}, {VK_MENU, ALT}, {0, 0}};
    static const Modifiers MODIFIERS = {MODIFIER_KEYS, SHIFT, {0, 1}};
    static Key keys[ARRAYSIZE(PLAIN)];
    static const KeyTable TABLES[] = {{keys, 2, sizeof(Key)}, {NULL, 0, 0}};
    static const Layout LAYOUT = {&MODIFIERS, TABLES, {NULL}};
    size_t named = sizeof NAMED_KEYS - 1;
    for (size_t i = 0; PLAIN[i]; i++) {
        BYTE key = i < named ? (BYTE)NAMED_KEYS[i] : OTHER_KEYS[i - named];
        keys[i] = (Key){key, key >= 'A' && key <= 'Z' ? FOLLOWS_CAPS_LOCK : 0, {PLAIN[i], SHIFTED[i]}};
    }
    return &LAYOUT;
}
