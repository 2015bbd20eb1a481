# Add this file to docker-compose.yml to send pushes; docs/running/notifications.md says how.
x-key: &key
  environment:
    SHITHEAD_FIREBASE_CREDENTIALS: /run/secrets/firebase
  secrets:
    - source: firebase
      target: /run/secrets/firebase

services:
  web: *key
  worker: *key
  beat: *key

secrets:
  firebase:
    file: ${SHITHEAD_FIREBASE_CREDENTIALS:?set it in .env to the path of the key on this host}
