"""test-zip.py ZIP CLI [CASE...]: unpacks the zip and uses it under wine. CLI is Linux's navsmith-cli, to compare with."""

import sys

import addon_cases
import command_cases
import window_cases
from wine import main

main([*addon_cases.CASES, *window_cases.CASES, *command_cases.CASES], sys.argv[3:])
