import { expect, test } from 'vitest';
import { createProject, linkPackages, writeFiles } from './support/project.js';
import { run } from './support/run.js';

test("a machine inside Vue's reactive() keeps its listeners, rules and attempts", async () => {
  const project = await createProject();
  await linkPackages(project, ['vue']);
  await writeFiles(project, {
    'main.js': `import { reactive } from 'vue';
      import { createFSM } from 'enum-fsm';
      import { attempt } from 'enum-fsm/async';
      import { rules } from 'enum-fsm/rules';
      const fsm = createFSM({ initial: 'a' });
      rules(fsm).after('a', 1, 'b');
      fsm.onChange((to) => console.log(to));
      const proxy = reactive(fsm);
      proxy.update(1);
      console.log(await attempt(proxy, 'c'));`,
  });

  const output = await run(project, process.execPath, 'main.js');

  expect(output).toBe('a\nb\nc\n{ ok: true }\n');
});
