/**
 * Lay the prerequisite graph out like a transit map: one row per topic, with each topic's line running down a lane of
 * its own until the last topic that builds on it. Unlike a layered drawing, this leaves room for long titles at any size.
 *
 * Returns `{ stops: [{ topic, lane }], edges: [{ from, to, required }], laneCount }`; edges hold indexes into `stops`.
 */
export function layOut(topics) {
  const ordered = prerequisitesFirst(topics);
  const rowOf = new Map(ordered.map(({ id }, row) => [id, row]));
  const edges = ordered.flatMap((topic, to) =>
    parentsOf(topic)
      .map((id) => ({ from: rowOf.get(id), to, required: topic.requires.includes(id) }))
      .filter(({ from }) => from < to),
  );
  const lastChildOf = new Map(edges.map(({ from, to }) => [from, to]));

  // Per lane, the last row that its line reaches.
  const laneEnds = [];
  const stops = [];
  for (const [row, topic] of ordered.entries()) {
    const parentLanes = edges.filter(({ to }) => to === row).map(({ from }) => stops[from].lane);
    const lane = chooseLane(laneEnds, row, parentLanes);
    laneEnds[lane] = lastChildOf.get(row) ?? row;
    stops.push({ topic, lane });
  }
  return { stops, edges, laneCount: laneEnds.length };
}

/** Carry on a parent's line if one ends here, else take the free lane nearest to a parent. */
function chooseLane(laneEnds, row, parentLanes) {
  const free = [...laneEnds.keys()].filter((lane) => laneEnds[lane] <= row);
  const distance = (lane) => Math.min(laneEnds.length, ...parentLanes.map((parent) => Math.abs(parent - lane)));
  return free.sort((a, b) => distance(a) - distance(b))[0] ?? laneEnds.length;
}

function parentsOf({ requires, suggests }) {
  return [...new Set([...requires, ...suggests])];
}

function prerequisitesFirst(topics) {
  const unvisited = new Map(topics.map((topic) => [topic.id, topic]));
  const ordered = [];
  function visit(id) {
    const topic = unvisited.get(id);
    if (!unvisited.delete(id)) return;
    parentsOf(topic).forEach(visit);
    ordered.push(topic);
  }
  for (const { id } of topics) visit(id);
  return ordered;
}
