from sopaletras.cli.main import run

run()
