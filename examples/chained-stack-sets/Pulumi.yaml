name: chained-stack-sets
description: One stack set's output feeds the parameter of another
runtime: nodejs
