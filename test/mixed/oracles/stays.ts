/** What `during` promises of every stay, from its `begin` until all machines have been stopped. */
export function staysAreClosed(world, find) {
  const begun = new Set();
  const exited = new WeakSet();
  // One that has no exit, or whose `begin` threw, shows its end only by its signal.
  const isOpen = (stay) => (stay.isOwedExit ? !exited.has(stay) : !stay.scope.signal.aborted);

  function findLeftOpen() {
    for (const stay of begun) {
      const { machine } = stay.scope;
      const isInUse = world.lib.stackOf(machine).some(stay.plan.covers);
      // While an async exit holds a change, its stays may wait for the state that is to come.
      const isAwaited = machine.pending !== undefined && stay.plan.covers(machine.pending);
      if (!isOpen(stay)) begun.delete(stay);
      else if (!isInUse && !isAwaited)
        find(stay.isOwedExit ? 'a stay misses its exit' : 'a signal outlives its stay');
    }
  }

  return {
    stayBegin(stay) {
      const { plan, scope } = stay;
      const isRival = (other) => other.plan === plan && other.scope.machine === scope.machine;
      if ([...begun].filter(isRival).some(isOpen)) find('two stays are open at once');
      if (!plan.covers(scope.state)) find('a stay begins outside its states');
      // The other signals are first read later, as one is made on demand.
      if (world.lines.length % 2 && scope.signal.aborted) find('a signal is aborted too early');
      begun.add(stay);
    },
    stayUpdate(stay, visit) {
      const { machine } = stay.scope;
      const isCurrent = visit.machine === machine && visit.state === machine.state;
      if (!isCurrent || !stay.plan.covers(visit.state)) find('an update comes outside its states');
      if (stay.plan.isCleared) find('an update comes after clear()');
      if (!isOpen(stay)) find('an update comes after the exit');
      else if (stay.scope.signal.aborted) find('a signal is aborted too early');
    },
    stayExit(stay, { to }) {
      const { plan, scope } = stay;
      if (exited.has(stay)) find('a stay exits twice');
      if (!scope.signal.aborted) find('a signal is not aborted by the exit');
      if (plan.spansVisits && !plan.isCleared && to !== undefined && plan.covers(to))
        find('a stay ends among its states');
      exited.add(stay);
    },
    idle: findLeftOpen,
    end() {
      world.isMuted = true;
      for (const { machine } of world.roots) machine.stop();
      // A child that `clear()` has set free is a root too, and may have been started since.
      for (const { scope } of begun) scope.machine.root.stop();
      for (const stay of begun) if (isOpen(stay)) find('a stay outlasts the last stop');
    },
  };
}
