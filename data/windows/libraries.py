"""What the editor needs on Windows, as Debian's source packages, in the order of building."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Library:
    name: str
    system: Literal["meson", "cmake", "autotools"]
    options: str = ""
    # Each is a file, and a script for `sed -E` that must change it.
    edits: tuple[tuple[str, str], ...] = ()
    # The only folders to make with autotools, or targets with CMake.
    parts: tuple[str, ...] = ()
    configure_in: str = "."
    # Files of its source that the zip is made from.
    keep: tuple[str, ...] = ()


LIBRARIES = (
    Library("libffi", "autotools", "--disable-docs --disable-multi-os-directory --disable-symvers"),
    Library("pcre2", "cmake", "-DPCRE2_BUILD_TESTS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF -DBUILD_STATIC_LIBS=OFF -DPCRE2_SUPPORT_JIT=ON"),
    # Only libintl, without which GLib does not build.
    Library("gettext", "autotools", "--disable-java --disable-csharp --disable-libasprintf --enable-threads=windows --enable-relocatable",
            configure_in="gettext-runtime", parts=("intl",)),
    Library("glib2.0", "meson", "-Dtests=false -Dnls=disabled -Dglib_debug=disabled -Dlibelf=disabled"),
    Library("jansson", "cmake", "-DJANSSON_BUILD_SHARED_LIBS=ON -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON"),
    Library("libpng1.6", "cmake", "-DPNG_STATIC=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF"),
    Library("cglm", "meson"),
    # GTK insists on these two, though we show no JPEG or TIFF.
    Library("libjpeg-turbo", "cmake", "-DENABLE_STATIC=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF"),
    Library("tiff", "cmake", "-Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF -Dcxx=OFF -Djpeg=OFF -Dold-jpeg=OFF"),
    Library("pixman", "meson", "-Dtests=disabled -Dgtk=disabled -Dlibpng=disabled -Dopenmp=disabled -Dmmx=disabled"),
    Library("fribidi", "meson", "-Ddocs=false"),
    Library("libepoxy", "meson", "-Dtests=false -Dx11=false -Dglx=no -Degl=no"),
    # It fortifies its calls, which MinGW does in libssp. That flag is how libtool lets us link it.
    Library("cairo", "autotools", "--enable-win32 --enable-gobject --disable-xlib --disable-xcb --disable-ft --disable-fc --disable-trace "
            "ax_cv_c_float_words_bigendian=no LDFLAGS=-fstack-protector", parts=("src", "util/cairo-gobject", "util/cairo-script")),
    Library("graphene", "meson", "-Dtests=false -Dinstalled_tests=false -Dintrospection=disabled"),
    Library("gdk-pixbuf", "meson", "-Dbuiltin_loaders=all -Djpeg=disabled -Dtiff=disabled -Drelocatable=true -Dgio_sniffing=false "
            "-Dtests=false -Dinstalled_tests=false -Dman=false -Ddocs=false -Dintrospection=disabled"),
    Library("harfbuzz", "meson", "--auto-features=disabled -Dglib=enabled -Dgdi=enabled -Ddirectwrite=enabled -Dtests=disabled",
            # As one file it compiles much sooner, and Pango needs neither its tools nor subsets of fonts.
            edits=(("src/meson.build", "s/'harfbuzz', hb_sources,/'harfbuzz', 'harfbuzz.cc',/"),
                   ("src/meson.build", r"/^libharfbuzz_subset = /,/^\)/ s/install: true/build_by_default: false/"),
                   ("meson.build", "/^subdir..util/d"))),
    Library("pango1.0", "meson", "--auto-features=disabled -Dfontconfig=disabled -Dintrospection=disabled"),
    Library("gtk4", "meson", "--auto-features=disabled -Dmedia-gstreamer=disabled -Ddemos=false -Dbuild-examples=false -Dbuild-tests=false",
            edits=(
                # This call's list of attributes is off by one, so it should fail, which leaves the right pixel format. Wine skips
                # what it does not know and picks another, which GTK's hidden window cannot share.
                ("gdk/win32/gdkglcontext-win32-wgl.c", r"/wglChoosePixelFormatARB \(hdc,/,/&num_formats\);/d"),
                # It centres a dialog by sizes that are still 1 by 1.
                ("gdk/win32/gdksurface-win32.c", r"/Center on transient parent/,/x = center_on_rect/ "
                 r"s/_gdk_win32_adjust_client_rect \((.*), &/GetWindowRect (GDK_SURFACE_HWND (\1), \&/"),
                # The file dialog gets its first folder as a path, since Windows does not escape URIs as GLib does.
                ("gtk/gtkfilechoosernativewin32.c", "s/g_file_get_uri/g_file_get_parse_name/"))),
    Library("libadwaita-1", "meson", "-Dintrospection=disabled -Dvapi=false -Dtests=false -Dexamples=false", keep=("src/icons/scalable/*/*.svg",)),
    # The rest is linked into the importer.
    Library("meshoptimizer", "cmake"),
    Library("utfcpp", "cmake", "-DUTF8_TESTS=OFF -DUTF8_SAMPLES=OFF"),
    Library("assimp", "cmake", "-DBUILD_SHARED_LIBS=OFF -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF -DASSIMP_BUILD_FBX_IMPORTER=ON "
            "-DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_TESTS=OFF -DASSIMP_BUILD_ASSIMP_TOOLS=OFF -DASSIMP_BUILD_ZLIB=OFF -DASSIMP_WARNINGS_AS_ERRORS=OFF",
            # FBX needs none of the libraries that it would still build, and does need zlib.
            edits=(("code/CMakeLists.txt", r"/^  \$\{(STEPParser|unzip_compile|Poly2Tri|Clipper|openddl_parser|open3dgc|ziplib|Pugixml)_SRCS\}$/d"),
                   ("code/CMakeLists.txt", r"/ZipArchiveIOSystem.cpp|^find_package\(draco|DRACO_LIBRARIES/d"),
                   ("code/Common/BaseImporter.cpp", "s|<utf8.h>|<utf8cpp/utf8.h>|"),
                   ("assimp.pc.in", "s/^Libs:.*/& -lz/"))),
    Library("draco", "cmake", "-DBUILD_SHARED_LIBS=OFF", parts=("draco_static",),
            # We only decode, and from memory.
            edits=(("CMakeLists.txt", r"/^    draco_object_library_deps$/,/\)/ s/draco_(\w+_enc|compression_encode|io|animation\w*)\b//"),
                   ("cmake/draco_install.cmake", "/TARGETS draco_(de|en)coder/d"))),
)
