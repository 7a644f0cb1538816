#!/bin/bash
# Stands in for the script that compiles MoeTokenPermuteWithRoutingMap_a835f41ae895f31e873f8fa13af90790.
