name: azure-firewall-policy
description: Ten rule collection groups on one Azure Firewall policy
runtime:
  name: nodejs
  options:
    # The provider process loads only JavaScript, so everything is compiled beforehand.
    typescript: false
main: dist/index.js
