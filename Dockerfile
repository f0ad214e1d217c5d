# A league player for any game and any policy. See docs/league.md.
#   docker build --platform=linux/amd64 --build-arg GAME=lantern --build-arg POLICY=champion -t my-player .

FROM python:3.12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends g++
RUN python -m venv /opt/cogas
WORKDIR /src
COPY pyproject.toml CMakeLists.txt README.md LICENSE NOTICE ./
COPY cpp cpp
COPY python python
COPY policies/requirements.txt ./
RUN /opt/cogas/bin/pip install --no-cache-dir . -r requirements.txt

FROM python:3.12-slim
COPY --from=build /opt/cogas /opt/cogas
WORKDIR /player
COPY policies policies
# The base image ships its standard library without bytecode, which would cost seconds at start on a quarter of a core.
RUN python -m compileall -q -x '/(test|tests|lib2to3)/' policies /usr/local/lib/python3.12 && chmod -R a+rX policies
ARG GAME=tribal-village
ARG POLICY=champion
ENV PATH=/opt/cogas/bin:$PATH COGAS_GAME=$GAME COGAS_POLICY=$POLICY \
    OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 NUMEXPR_NUM_THREADS=1
USER 65534:65534
# A policy that cannot be loaded fails the build, not a league game.
RUN python -c 'import os, cogas; cogas.policy(os.environ["COGAS_GAME"], os.environ["COGAS_POLICY"])'
CMD ["cogas", "play"]
