name: appstream-fleet
description: An on-demand AppStream fleet that fails with the cause if it cannot start
runtime: nodejs
