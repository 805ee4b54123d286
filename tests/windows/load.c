/* load DLL NAME...: loads a library as a host does, and fails unless it has each name. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv)
{
    HMODULE library = LoadLibraryA(argv[1]);
    if (!library) {
        printf("%s does not load: error %lu\n", argv[1], GetLastError());
        return 1;
    }
    int missing = 0;
    for (int i = 2; i < argc; i++) {
        if (!GetProcAddress(library, argv[i])) {
            printf("%s lacks %s\n", argv[1], argv[i]);
            missing++;
        }
    }
    return missing > 0 || !FreeLibrary(library);
}
