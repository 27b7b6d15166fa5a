name: fifteen-regions
description: One stack set with an instance in each of 15 regions
runtime: nodejs
# Naming only the folder would run the package's own entry point instead.
main: examples/fifteen-regions/index.ts
