// Stands for a game in C++: it prints the length of a path in the asset on its standard input.
#include <iostream>
#include <iterator>
#include <navcore/navcore.h>
#include <string>

int main()
{
    const std::string bytes{std::istreambuf_iterator<char>(std::cin), {}};
    NavError error{};
    NavAsset *asset = nullptr;
    NavQuery *query = nullptr;
    NavPath *path = nullptr;
    const bool is_found = nav_asset_read(bytes.data(), bytes.size(), nullptr, &asset, &error) == NAV_OK &&
                          nav_query_create(nav_asset_mesh(asset, 0), nullptr, &query, &error) == NAV_OK &&
                          nav_path_create(nullptr, &path, &error) == NAV_OK &&
                          nav_query_path(query, {-3, 0, 19}, {3, 0, 19}, 2, path, &error) == NAV_OK;
    if (is_found)
        std::cout << nav_path_length(path) << '\n';
    else
        std::cerr << error.message << '\n';
    nav_path_destroy(path);
    nav_query_destroy(query);
    nav_asset_destroy(asset);
    return is_found ? 0 : 1;
}
