#!/bin/bash
# Stands in for the script that compiles MoeTokenPermuteWithRoutingMap_f795708be7fe46544e800336241a5d1a.
