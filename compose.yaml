# The several-machine form on one host. See docs/deployment.md.
x-underwright: &underwright
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  env_file: .env
  environment:
    UNDERWRIGHT_SECRET: ${UNDERWRIGHT_SECRET:?see docs/deployment.md}
    UNDERWRIGHT_URL: ${UNDERWRIGHT_URL:-http://localhost:3000}
    DATABASE_URL: postgres://underwright:${STORE_PASSWORD:?see docs/deployment.md}@postgres/underwright
    REDIS_URL: redis://redis
    S3_BUCKET: underwright
    S3_PUBLIC_URL: ${S3_PUBLIC_URL:-http://localhost:8333}
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_ACCESS_KEY_ID: underwright
    AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    bucket: { condition: service_completed_successfully }

services:
  web:
    <<: *underwright
    command: serve
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test: curl -fs http://127.0.0.1:3000/api/ready

  worker:
    <<: *underwright
    command: worker
    volumes: ["cache:/cache"]
    # bubblewrap makes namespaces and mounts /proc, which a container's defaults forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: underwright
      POSTGRES_PASSWORD: ${STORE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U underwright
      interval: 2s
      retries: 30

  redis:
    image: docker.io/library/redis:7.2
    restart: unless-stopped

  s3:
    image: docker.io/chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: server -dir=/data -s3 -volume.max=0 -master.volumeSizeLimitMB=1024 -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: underwright
      AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD}
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["s3:/data"]

  bucket:
    build: .
    depends_on: [s3]
    entrypoint: curl
    command: >-
      -sS --retry 30 --retry-delay 2 --retry-all-errors -X PUT
      --aws-sigv4 aws:amz:us-east-1:s3 --user underwright:${STORE_PASSWORD}
      -H x-amz-content-sha256:UNSIGNED-PAYLOAD http://s3:8333/underwright

volumes:
  cache:
  postgres:
  s3:
