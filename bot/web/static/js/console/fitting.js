// Shows the result of a fit once it is done.
const state = location.pathname.replace("/console/", "/api/v1/instructor/");

setInterval(async () => {
  const answer = await fetch(state).catch(() => null);
  if (answer?.ok && !(await answer.json()).is_fitting) location.replace(location.pathname);
}, 2000);
