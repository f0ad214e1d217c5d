from cogas.cli import main

main()
