#include "app/command_line.hpp"

int main(int argc, char** argv) { return tilewright::app::run(argc, argv); }
