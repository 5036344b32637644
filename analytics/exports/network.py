"""Who reposts whom, as GEXF for Gephi."""

from collections.abc import Callable
from itertools import batched
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from analytics.facts.selection import Selection
from monitoring.models import Author


def repost_network(selection: Selection, name: Callable[[str], str] = str) -> bytes:
    """An edge leads from an account to one that it reposted, and weighs how often. `name` turns handles into labels."""
    facts = selection.snapshot
    pairs = np.column_stack([facts.author.index[selection.rows], facts.original_author.index[selection.rows]])
    edges, weights = np.unique(facts.author.values[pairs[pairs.all(axis=1)]], axis=0, return_counts=True)
    handles: dict[int, str] = {}
    for ids in batched(np.unique(edges).tolist(), 5000):
        handles.update(Author.objects.filter(pk__in=ids).values_list("pk", "handle"))
    # Numbered afresh, so that the file does not give away the ids of authors' pages.
    labels = {pk: "".join(filter(str.isprintable, name(handle))) for pk, handle in handles.items()}
    numbers = {pk: str(number) for number, pk in enumerate(sorted(labels, key=labels.__getitem__))}

    root = Element("gexf", xmlns="http://gexf.net/1.3", version="1.3")
    graph = SubElement(root, "graph", defaultedgetype="directed")
    nodes, links = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for pk, number in numbers.items():
        SubElement(nodes, "node", id=number, label=labels[pk])
    for edge, ((source, target), weight) in enumerate(zip(edges.tolist(), weights.tolist(), strict=True)):
        if source in numbers and target in numbers:
            SubElement(links, "edge", id=str(edge), source=numbers[source], target=numbers[target], weight=str(weight))
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
