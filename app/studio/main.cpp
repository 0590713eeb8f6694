#include "app/command_line.hpp"
#include "app/studio/server.hpp"

int main(int argc, char** argv) { return tilewright::app::run(argc, argv, tilewright::app::serve_studio); }
