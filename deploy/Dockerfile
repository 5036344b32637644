FROM python:3.11-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --system --create-home --home-dir /data eventsense

USER eventsense
ENV EVENTSENSE_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["eventsense"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
