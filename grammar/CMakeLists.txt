tilewright_add_layer(grammar)
target_link_libraries(tilewright_grammar PRIVATE taocpp::pegtl PkgConfig::utf8proc)
