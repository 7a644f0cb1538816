#!/bin/bash
# Stands in for the script that compiles ApplyRotaryPosEmb_d84cecaa4e8dcd213e3e636a67948cd1.
