fn main() -> std::process::ExitCode {
    winesap::main()
}
