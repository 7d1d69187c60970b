FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/kibitz \
    && /opt/kibitz/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home kibitz && install -d -o kibitz -m 700 /data
COPY --from=build /opt/kibitz /opt/kibitz
ENV PATH=/opt/kibitz/bin:$PATH KIBITZ_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["kibitz", "serve", "--host", "0.0.0.0", "--port", "8000"]
