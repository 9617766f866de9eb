# From the repository's root: docker build -f deploy/Dockerfile -t baitlens .
FROM python:3.11-slim AS build
# For a dependency that has no wheel for this processor.
RUN apt-get update && apt-get install -y --no-install-recommends g++
COPY . /source
RUN python -m venv /opt/baitlens && /opt/baitlens/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 baitlens && install -d -o baitlens -m 700 /data
COPY --from=build /opt/baitlens /opt/baitlens
ENV PATH=/opt/baitlens/bin:$PATH BAITLENS_HOME=/data
USER 10001
VOLUME /data
EXPOSE 8737
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8737/readyz', timeout=5)"]
CMD ["baitlens", "serve", "--host", "0.0.0.0"]
