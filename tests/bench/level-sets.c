#include "level-sets.h"

#define FOLDER NS_SHARED_DIR "/levels/"

const BenchSet bench_seven_set = {
    "The seven levels",
    (const char *const[]){
        FOLDER "recast_nav_test.obj",
        FOLDER "recast_dungeon.obj",
        FOLDER "recast_undulating.obj",
        FOLDER "dive_arena.glb",
        FOLDER "gdquest_platformer.glb",
        FOLDER "sauerbraten_zdm2.glb",
        FOLDER "redeclipse_auster.obj:0.05",
        NULL,
    },
};

const BenchSet bench_dense_set = {
    "The dense levels",
    (const char *const[]){
        FOLDER "resoforge_tdm.glb",
        FOLDER "sauerbraten_pandora.obj:0.05",
        FOLDER "tesseract_steelribs.obj:0.05",
        FOLDER "redeclipse_fortitude.obj:0.05",
        NULL,
    },
};

const BenchSet bench_small_set = {
    "Small generated levels",
    (const char *const[]){"yard", "town:100", "tower:8", "terrain:51200:120", NULL},
};

const BenchSet bench_art_set = {"The art level", (const char *const[]){"art", NULL}};

gboolean bench_has_public_levels(void)
{
    return g_file_test(FOLDER, G_FILE_TEST_IS_DIR);
}
