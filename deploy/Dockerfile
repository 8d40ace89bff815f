# From the repository's root: docker build -f deploy/Dockerfile -t turnpost .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY docs docs
COPY src src
RUN python -m venv /opt/turnpost \
    && /opt/turnpost/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /var/lib/turnpost --create-home turnpost
COPY --from=build /opt/turnpost /opt/turnpost
ENV PATH=/opt/turnpost/bin:$PATH TURNPOST_DATA=/var/lib/turnpost
USER 10001
WORKDIR /var/lib/turnpost
VOLUME /var/lib/turnpost
EXPOSE 8000 8025
CMD ["turnpost", "serve", "--host", "0.0.0.0"]
