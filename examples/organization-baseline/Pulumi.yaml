name: organization-baseline
description: A baseline in every account of an organization, changed in a canary OU first
runtime: nodejs
