name: auto-scaling-groups
description: Four Auto Scaling groups that roll to a new launch template version two at a time
runtime: nodejs
