name: component-library
description: A team's program that uses the library beside it. Run `npm install && npm run build` first
runtime: nodejs
main: program.mjs
