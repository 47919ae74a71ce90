fn main() {
    // On macOS, a module must be told to find Python in the program that loads it.
    pyo3_build_config::add_extension_module_link_args();
}
