from dimo.cli import main

main()
