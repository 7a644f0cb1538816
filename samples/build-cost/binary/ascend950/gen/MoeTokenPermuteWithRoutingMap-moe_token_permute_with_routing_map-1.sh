#!/bin/bash
# Stands in for the script that compiles MoeTokenPermuteWithRoutingMap_a657793e673578b10c46dd7956cceb25.
