from vallum.cli import main

main()
