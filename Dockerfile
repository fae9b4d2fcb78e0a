FROM python:3.12-slim

# These draw Chinese, Japanese and Korean names, and emoji. Only one of the CJK files is used.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji \
    && find /usr/share/fonts -name '*CJK*' ! -name NotoSansCJK-Bold.ttc -delete \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml hatch_build.py README.md LICENSE /src/
COPY bot /src/bot
COPY data /src/data
COPY render /src/render
RUN python -m venv /opt/bot \
    && /opt/bot/bin/pip install --no-cache-dir /src \
    && useradd --system --uid 10001 --no-create-home backgammon \
    && install -d -o backgammon -m 700 /state

ENV PATH=/opt/bot/bin:$PATH BACKGAMMON_DB=/state/backgammon.db
# A published port cannot reach a container's loopback. Nothing listens without BACKGAMMON_WEB_URL.
ENV BACKGAMMON_WEB_LISTEN=0.0.0.0:8470
EXPOSE 8470
USER backgammon
WORKDIR /state
VOLUME /state
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["backgammon-bot", "health"]
ENTRYPOINT ["backgammon-bot"]
CMD ["run"]
