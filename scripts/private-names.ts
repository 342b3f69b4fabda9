// The properties that only the library itself ever reads. A name that is also part of the API, of a
// stored format or of a built-in object must not be here. `npm run test:built` tests the result.
const BY_FOLDER: Readonly<Record<string, string>> = {
  core: `backlog bound cells depart departures disabled dropped end errors graph head hold hooks initialNode isComplete job last locked
    moments next node nodes options phase pinned requests resume root row rows select tail template
    urgent waiters`,
  moments: `afterEnter afterTick afterUpdate attached beforeEnter beforeTick changed clearing closes diverts drained ended
    forget heldTick isBusy leaving missed naming nested offered offering placed refused
    skipped vetoes`,
  seam: 'bindTo extras isDrawn lists order outcomes pick spreads take traits whyClosed whyVetoed',
  nest: `causeOf endsSource family firstChild firstObstacle followExit followsRequests fsm gather
    hasStarted isDropped isEarly isFresh legs mayStay offer parent plan refuse regions regroup stamp
    startedIn stops sync target tick tickLater`,
  stack: 'isOwn',
  rules: `book callback edition events guard judge polled requireFunction rule timed timers
    wildcard wildcards`,
  timing: 'elapsed followsChildren onProgress settle shareOf wasHeld',
  strategy: 'contest feedbackAt strategies',
  sequence: 'checkAmount isWaiting script steps stepsOf wakeAt',
  async: 'isChanging isSettled supersede',
  store: 'heard invalidate',
  bind: 'areNumbers caseless ending exact inKnownCase',
  chart: `addRule childrenOf compare condition equality expect expected fail fault hintFor isDamaged
    loose mention mentioned openSection operand operands peek readCause refuseKey scope section
    sections setInitial setKey things tokens unary vocabulary`,
  inspect: 'hasChanged inWords obstacle openCourses site skips told',
  save: 'capture checks declares isDeep isRunning onArrival rebuild visits',
};

export const PRIVATE_NAMES: readonly string[] = Object.values(BY_FOLDER).flatMap((names) =>
  names.split(/\s+/),
);
