# docker compose up -d
# docker compose exec baitlens baitlens token create me
name: baitlens

services:
  baitlens:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      BAITLENS_REDIS_URL: redis://redis:6379/0
    ports:
      - "127.0.0.1:8737:8737" # for other machines, put TLS in front: see nginx.conf
    volumes:
      - data:/data
    tmpfs:
      - /tmp
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 10m
    restart: unless-stopped
    depends_on: [redis]

  redis:
    image: redis:8-alpine
    command: ["redis-server", "--save", "", "--maxmemory", "256mb", "--maxmemory-policy", "allkeys-lru"]
    restart: unless-stopped

volumes:
  data:
