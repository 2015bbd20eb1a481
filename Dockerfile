FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_PROJECT_ENVIRONMENT=/opt/shithead UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra push --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra push --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home shithead && install -d -m 700 -o shithead /data
COPY --from=build /opt/shithead /opt/shithead
ENV PATH=/opt/shithead/bin:$PATH PYTHONUNBUFFERED=1 SHITHEAD_DATA_DIR=/data
USER shithead
WORKDIR /home/shithead
# The hard bots' kernel is compiled here, for any processor, so that no player waits for it.
ENV SHITHEAD_KERNEL_DIR=/home/shithead/kernel NUMBA_CPU_NAME=generic
RUN python -c "import pathlib, games.bots.loading as it; it.warm_up(pathlib.Path('kernel')); it.wait_until_ready()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["shithead", "serve", "--host", "0.0.0.0", "--port", "8000"]
