# Pirámides on Render, with PostgreSQL. Both plans are paid. See docs/hosting.md.
services:
  - type: web
    name: piramides
    runtime: docker
    plan: starter
    healthCheckPath: /healthz
    # The server takes up to 27 s to finish what it has accepted.
    maxShutdownDelaySeconds: 35
    envVars:
      - key: PIRAMIDES_DATABASE
        fromDatabase:
          name: piramides-rooms
          property: connectionString
      # Only Render's proxy can connect from outside, and its address changes.
      - key: FORWARDED_ALLOW_IPS
        value: "*"
      # Here X-Forwarded-For starts with whatever a visitor sent, and ends with Cloudflare's address.
      - key: PIRAMIDES_CLIENT_HEADER
        value: CF-Connecting-IP
      # Python would count the whole machine's cores, and start more workers than the plan can hold.
      - key: PYTHON_CPU_COUNT
        value: "1"

databases:
  - name: piramides-rooms
    plan: basic-256mb
    postgresMajorVersion: "17"
    # By default, the rooms may grow to 3,000 MB.
    diskSizeGB: 5
    # Closed to the internet.
    ipAllowList: []
