FROM node:22-trixie-slim AS node

FROM python:3.14-slim-trixie AS build
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends make \
    && rm -rf /var/lib/apt/lists/*
# Node builds the site, and stays out of the image.
COPY --from=node /usr/local/ /opt/node/
ENV PATH="$PATH:/opt/node/bin"
COPY . /source
RUN /source/deploy/build.sh /opt/piramides

# tests/server/image_checks.py reads this stage, to run it where there is no container engine.
FROM python:3.14-slim-trixie
RUN useradd --uid 10001 --create-home piramides \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/piramides /opt/piramides
ENV PATH="/opt/piramides/bin:$PATH" \
    PIRAMIDES_DATA_DIR=/data \
    PIRAMIDES_HOST=0.0.0.0 \
    PIRAMIDES_SITE=/opt/piramides/site \
    PORT=8315
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8315
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s \
    CMD ["python", "/opt/piramides/health.py"]
CMD ["/opt/piramides/start.sh"]
