# Add this file to docker-compose.yml to mount Apple's key; docs/running/compose.md says how.
x-key: &key
  environment:
    SHITHEAD_APPLE_KEY_FILE: /run/secrets/apple
  secrets:
    - source: apple
      target: /run/secrets/apple

services:
  web: *key
  worker: *key
  beat: *key

secrets:
  apple:
    file: ${SHITHEAD_APPLE_KEY_FILE:?set it in .env to the path of the key on this host}
