"""Every list is `{"next": address or null, "results": [...]}`, and `next` carries an opaque cursor."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.core import signing
from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from analytics.facts.selection import Selection


class Paging(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, help_text="From the last page's `next`.")
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)


class Pager:
    """Each method picks one page's items, and notes where the next page starts."""

    def __init__(self, request: Request) -> None:
        paging = Paging(data=request.query_params)
        paging.is_valid(raise_exception=True)
        self._request, self._limit = request, paging.validated_data["limit"]
        self._signer = signing.Signer(salt=request.path)
        self._next: Any = None
        cursor = paging.validated_data.get("cursor")
        try:
            self._cursor = self._signer.unsign_object(cursor) if cursor else None
        except signing.BadSignature:
            raise serializers.ValidationError({"cursor": "This list did not give that cursor."}) from None

    def of_ranking[T](self, ranked: Sequence[T]) -> Sequence[T]:
        first = self._cursor or 0
        if first + self._limit < len(ranked):
            self._next = first + self._limit
        return ranked[first : first + self._limit]

    def of_rows[M: Model](self, rows: QuerySet[M]) -> list[M]:
        """Newest first."""
        found = list((rows.filter(pk__lte=self._cursor) if self._cursor else rows).order_by("-pk")[: self._limit + 1])
        if len(found) > self._limit:
            self._next = found.pop().pk
        return found

    def of_posts(self, selection: Selection) -> list[int]:
        """Ids, newest first. The cursor is a time and an id, so posts that arrive meanwhile shift nothing."""
        facts, rows = selection.snapshot, selection.rows
        row = len(facts)
        if self._cursor:
            second, post_id = self._cursor
            first, last = np.searchsorted(facts.time, [second, second + 1])
            row = int(first + np.searchsorted(facts.id[first:last], post_id))
        positions = range(rows.start, rows.stop) if isinstance(rows, slice) else rows
        end = bisect_left(positions, row)
        page = list(positions[max(0, end - self._limit) : end])
        if end > self._limit:
            self._next = [int(facts.time[page[0]]), int(facts.id[page[0]])]
        return list(facts.id[page[::-1]].tolist())

    def response(self, results: Any) -> Response:
        address = self._request.build_absolute_uri()
        following = self._next and replace_query_param(address, "cursor", self._signer.sign_object(self._next))
        return Response({"next": following, "results": results})
