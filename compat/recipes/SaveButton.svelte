<script lang="ts">
  import { onMount } from 'svelte';
  import { toStore } from 'enum-fsm/store';
  import { realtime } from 'enum-fsm/timing';
  import { LABELS, saving } from './saving.js';

  const { url }: { url: string } = $props();
  const machine = saving.spawn();
  const current = toStore(machine);

  onMount(() => {
    realtime(machine);
    return () => machine.stop();
  });
</script>

<button onclick={() => machine.go('saving', url)}>{LABELS[$current.state]}</button>
