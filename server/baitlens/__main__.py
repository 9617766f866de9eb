from baitlens.cli import main

main(prog_name="baitlens")
