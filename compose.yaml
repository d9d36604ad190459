# Pirámides at your own address, with automatic HTTPS. See docs/hosting.md.
name: piramides

services:
  game:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      PIRAMIDES_PUBLIC_URL: &url ${PIRAMIDES_PUBLIC_URL:?put your address in .env, as PIRAMIDES_PUBLIC_URL=https://example.org}
      PORT: "8315"
      # Only Caddy can connect, and its address changes. Remove this if you publish the game's port.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - rooms:/data
    # The server takes up to 27 s to finish what it has accepted. Docker would kill it after 10.
    stop_grace_period: 35s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - game
    environment:
      URL: *url
    # Caddy would take a path, even a last slash, as the only one to serve.
    command:
      - sh
      - -c
      - ORIGIN="$$(echo "$$URL" | cut -d / -f 1-3)" exec caddy run --config /etc/caddy/Caddyfile
    # IPv4 only: Docker's relay from IPv6 would give all those visitors one address, and one limit.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
      - 0.0.0.0:443:443/udp
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  rooms:
  certificates:
