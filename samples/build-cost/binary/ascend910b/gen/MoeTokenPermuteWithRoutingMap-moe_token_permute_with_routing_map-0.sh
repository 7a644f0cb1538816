#!/bin/bash
# Stands in for the script that compiles MoeTokenPermuteWithRoutingMap_e2bc9af96c382385ae28eae8d293f0f4.
