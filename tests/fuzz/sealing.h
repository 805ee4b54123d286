/* Assets to and from bytes. */
#ifndef TESTS_FUZZ_SEALING_H
#define TESTS_FUZZ_SEALING_H

#include <navcore/navcore.h>

/* It must write a file that loads, and that writes the same bytes again. */
void assert_asset_survives_writing(const NavAsset *asset);

/* Reads an asset after mending its size and checksum, so that the checks behind them are reached. NULL if it
 * is refused. */
NavAsset *read_resealed_asset(const uint8_t *bytes, size_t size);

#endif
