name: Build and play the image

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build --check .
      - run: docker run --rm -i hadolint/hadolint:v2.14.0 hadolint --failure-threshold warning - < Dockerfile
      - run: pipx run check-jsonschema==0.39.0 --schemafile https://render.com/schema/render.yaml.json render.yaml

  play:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build it, and wait for its health check
        run: |
          echo PIRAMIDES_PUBLIC_URL=https://localhost > .env
          docker compose up --build --wait
          test "$(docker compose exec -T game id -u)" != 0
      - name: Trust the certificate that Caddy makes for localhost
        run: |
          curl --insecure --fail --retry 20 --retry-delay 1 --retry-all-errors https://localhost/healthz
          docker compose cp caddy:/data/caddy/pki/authorities/local/root.crt root.crt
      - name: Play a game over HTTPS
        run: |
          curl --cacert root.crt --fail --output /dev/null https://localhost/service-worker.js
          SSL_CERT_FILE=root.crt python3 scripts/check_page.py https://localhost > record-address
      - name: Back it up, lose the volume, and restore it
        run: |
          docker compose exec -T game piramides backup --force /data/backup.sqlite
          docker compose cp game:/data/backup.sqlite .
          docker compose rm --stop --force game
          docker volume rm piramides_rooms
          docker compose run --rm -T game sh -c 'cat > /data/backup.sqlite && piramides restore /data/backup.sqlite' < backup.sqlite
          docker compose up --wait
          curl --cacert root.crt --fail "$(cat record-address)"
      - if: always()
        run: docker compose logs
