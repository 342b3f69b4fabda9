import { Handle, Position, type EdgeProps, type NodeProps } from '@xyflow/react';
import type { CSSProperties, ReactNode } from 'react';
import { markOf } from './faults';
import type { BoxNode, FrameNode, LinkEdge } from './flow';
import { arrowAt, pathThrough } from './geometry';
import { useMarks } from './marks';
import { LINE_HEIGHT } from './measure';

export function BoxShape({ id, data: { box } }: NodeProps<BoxNode>): ReactNode {
  const { active, selected, faults, isEditable } = useMarks();
  const isSource = isEditable && box.kind !== 'default' && box.kind !== 'jump';
  return (
    <div
      className={`box ${box.kind === 'state' ? 'state' : 'pill'}`}
      style={{ '--tint': box.color } as CSSProperties}
      tabIndex={0}
      role="group"
      aria-label={box.name}
      data-item={id}
      data-box={id}
      data-kind={box.kind}
      data-state={box.kind === 'state' ? box.name : undefined}
      data-parent={box.children.length > 0}
      data-final={box.final}
      data-selected={selected === id}
      aria-current={active.includes(id) || undefined}
      {...markOf(faults.get(id))}
      title={faults.get(id)?.message ?? box.note}
    >
      <div className="name" data-initial={box.initial}>
        {box.name}
      </div>
      {box.note && <div className="note">{box.note}</div>}
      <Handle type="target" position={Position.Left} isConnectable={false} className="unseen" />
      <Handle
        type="source"
        position={Position.Right}
        isConnectable={isSource}
        className={isSource ? 'port' : 'unseen'}
        title="Drag to another state to add a rule"
      />
    </div>
  );
}

export function FrameShape({ id, data: { figure } }: NodeProps<FrameNode>): ReactNode {
  const { selected, faults } = useMarks();
  return (
    <div
      className="frame"
      tabIndex={0}
      role="group"
      aria-label={figure.caption}
      data-item={id}
      data-selected={selected === id}
      {...markOf(faults.get(id))}
      title={faults.get(id)?.message}
    >
      <span>{figure.caption}</span>
    </div>
  );
}

export function LinkShape({ id, data }: EdgeProps<LinkEdge>): ReactNode {
  const { taken, selected, faults } = useMarks();
  if (!data) return null;
  const { link, ruleId, route, origin } = data;
  const isTaken = taken.includes(id);
  const isSelected = selected === ruleId;
  const fault = faults.get(ruleId);
  const { lines, width, height } = data.label;
  const line = pathThrough(route.points);
  return (
    <g
      className="link"
      transform={`translate(${origin.x} ${origin.y})`}
      data-link={link.words}
      data-taken={isTaken}
      data-selected={isSelected}
      data-related={selected === link.source}
      {...markOf(fault)}
    >
      <title>{fault?.message ?? link.detail}</title>
      <path className="reach" d={line} />
      <path className="line" d={line} />
      <path className="arrow" d="M0 0L-8 -4L-8 4Z" transform={arrowAt(route.points)} />
      <g className="label" transform={`translate(${route.label.x} ${route.label.y - height / 2})`}>
        <rect x={-width / 2} width={width} height={height} rx={5} />
        {lines.map((text, index) => (
          <text key={index} y={height / 2 + (index - (lines.length - 1) / 2) * LINE_HEIGHT}>
            {text}
          </text>
        ))}
      </g>
    </g>
  );
}
