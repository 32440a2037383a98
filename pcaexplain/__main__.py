from pcaexplain.cli.main import run

run()
