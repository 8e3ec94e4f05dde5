FROM python:3.13-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/klondike \
    && /opt/klondike/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim-bookworm
COPY --from=build /opt/klondike /opt/klondike
# numba files compiled code under the processor's name. "generic" lets any host use the build's.
ENV PATH=/opt/klondike/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/klondike \
    NUMBA_CPU_NAME=generic \
    DATABASE_URL=sqlite:////data/klondike.db
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin klondike \
    && install -d -o klondike -g klondike -m 700 /data /var/cache/klondike
USER 10001
WORKDIR /data
RUN python -c "import engine.coach; engine.coach.warm_up()"
VOLUME /data
ENTRYPOINT ["klondike"]
CMD ["run"]
