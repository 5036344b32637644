# The full image has the compiler that pycld2 and scikit-network need.
FROM python:3.14 AS build

COPY requirements.txt /src/
RUN python -m venv /opt/eventsense && /opt/eventsense/bin/pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN /opt/eventsense/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.14-slim

COPY --from=build /opt/eventsense /opt/eventsense
RUN useradd --system --create-home --home-dir /data eventsense

USER eventsense
ENV PATH=/opt/eventsense/bin:$PATH EVENTSENSE_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["eventsense"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
