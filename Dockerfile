FROM debian:trixie-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 ca-certificates \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/golf/bin:$PATH

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY scripts/dependencies.py scripts/
COPY src src
RUN python3 -m venv /opt/golf \
    && pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM base
RUN groupadd --gid 10001 golf \
    && useradd --uid 10001 --gid golf --home-dir /var/lib/golf --shell /usr/sbin/nologin golf \
    && install --directory --owner golf --group golf --mode 700 /var/lib/golf
COPY --from=build /opt/golf /opt/golf
ENV GOLF_DATABASE_URL=sqlite:////var/lib/golf/golf.db
USER 10001
WORKDIR /var/lib/golf
VOLUME /var/lib/golf
EXPOSE 4653
HEALTHCHECK --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:4653/healthz')"]
ENTRYPOINT ["golf"]
CMD ["serve", "--host", "0.0.0.0"]
