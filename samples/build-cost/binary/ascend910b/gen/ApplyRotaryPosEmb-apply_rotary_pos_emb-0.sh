#!/bin/bash
# Stands in for the script that compiles ApplyRotaryPosEmb_531e53160f5c12c97ca0d39cbe8e4016.
